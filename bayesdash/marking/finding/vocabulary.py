"""The words by which students name a quantity, in English, French and Estonian (model-written).

All are without accents. A word that ends in * stands for any that starts so.
"""

PROBABILITIES = "prior factor likelihood score posterior evidence"
# Phrases, and the kinds of step that each may name. `other` is a quantity that no question asks.
KINDS = {
    "prior, priors, priori, apriori, eeltoenaosus*, aprioor*": "prior",
    "posterior*, posteriori, aposteriori, jareltoenaosus*, aposterioor*, post": "posterior score",
    "normalised, normalized, normalise*, normaliseeritud, normeeritud": "posterior",
    "unnormal*, not normal*, non normal*, un normal*, normaliseerimata, normeerimata": "score",
    "score*, skoor*, joint*, conjoint*, numerator, numerateur, product, produit, korrutis": "score",
    "likelihood*, lik, like, vraisemblance*, toepara*": "factor likelihood score",
    "condition*, cond, cpt*, tinglik*, densit*, pdf, tihedus*, factor*, facteur*": "factor",
    "p, pr, prob*, toenaosus*, chance*": PROBABILITIES,
    "evidence": "evidence",
    "mean*, mu, μ, average*, avg, moy*, keskm*, keskvaartus*, centr*": "mean",
    "sd, sds, std*, stdev, deviation*, ecart*, standardhalve*, halve": "sd",
    "var, variance*, dispersioon*": "variance eigenvalue",
    "explained, expliquee*": "eigenvalue other",
    "sigma*, σ": "sd covariance",
    "cov*, kovariatsioon*, kovar*": "covariance",
    "eigenval*, eigval*, eig val*, eigen val*, eval, evals, lambda*, λ, valeur* propre*,"
    "omavaartus*, latent": "eigenvalue",
    "eigenvec*, eigvec*, eig vec*, eigen vec*, evec*, vecteur* propre*, omavektor*, loadings,"
    "rotation, coeff": "eigenvector",
    "component*, composante*, komponent*, dimension*, kept, keep*, retain*, retenu*": "k",
    "projection*, projected, projektsioon*": "z",
    "det, determinant*": "determinant",
    "discriminant*, diskriminant*": "discriminant",
    "err, error*, erreur*, viga, vea*, vigu, vead, misclassif*": "error",
    "acc, accuracy, exactitude, tapsus*": "accuracy",
    "confusion, segadus*, eksimis*": "confusion",
    "entrop*, entroop*, info": "entropy",
    "gain*, ig, infogain, infovoit*, voit, kasu, kasum": "gain",
    "gain ratio*, gainratio, rapport de gain, ratio de gain, ratio, suhe": "ratio",
    "split info*, splitinfo*, intrinsic*": "split",
    "weighted, ponder*, cost*, cout*, kulu*": "weighted",
    "vocab*, unique words, distinct words, different words, sonavara*": "vocabulary",
    "threshold*, seuil*, lavi*, cut, cutoff, coupure": "threshold",
    "count*, effectif*, nombre d exemples, frequenc*, frequence*, elapsed, seconds, ms, alpha, α,"
    "cumul*, train* err*, err* d entrain*, err* d apprent*, resubstitution,"
    "remainder, shape, size, taille, correlation*, seed": "other",
}
# Letters, whose case matters.
SYMBOLS = {
    "E": "error",
    "k": "k",
    "K": "folds",
    "L": "factor likelihood score",
    "D": "eigenvalue",
    "V": "eigenvector vocabulary",
    "W": "eigenvector",
    "Z": "z",
    "z": "z",
    "g": "discriminant",
    "H": "entropy",
    "f": "factor",
    "Σ": "covariance",
}
# Other words that bear on what a number is.
ROLES = {
    "laplace, smooth*, liss*, silu*, add one, adjusted": "smoothed",
    "unsmooth*, no smooth*, without smooth*, no laplace, without laplace, before smooth*,"
    "sans liss*, sans laplace, non liss*, ilma silu*, ilma laplace*, silumata, mle": "raw",
    "class*, klass*, label, c, y, theta, θ": "class",
    "not, pas, mitte, dont": "not",
    "given, sachant, kui": "given",
    "fold, pli, partition, osa, bloc, block": "fold",
    "row, ligne, rida, rea, example, exemple, naide, naite, instance, sample, day, jour, x": "row",
    "predict*, predit*, pred, decision*, decide*, classified, classification, classe comme,"
    "classee, result*, answer, reponse, conclusion, verdict, winner, argmax, output, most likely,"
    "most probable, plus probable, best class, map, ennust*, otsus*, tulemus*, vastus,"
    "klassifitseer*, says, belongs, appartient, kuulub": "decision",
    "actual*, truth, true class, true label, real, reel*, vraie classe, tegelik*, oige": "truth",
    "expected, should be, should get, should give, handout, book, book says, textbook, you get,"
    "you should, without cost*, sans cout*, vous devez, attendu*,"
    "devrait, enonce, livre, oodat*, peaks, opik*": "quoted",
    "root, racine, juur*, best, meilleur*, parim*, chosen, choisi*, split on, splitting": "best",
}
# A decision on a table whose classes are yes and no, said as a sentence.
SAYS_NO = (
    r"\b(?:(?:not|n.t|never) (?:go |to )?(?:play|wait)|pas (?:jouer|attendre)"
    r"|n.(?: joue|attend)\w* pas|ei (?:oota|mängi))"
)
SAYS_YES = r"\b(?:(?:we|will|should|can|go) (?:play|wait)|on (?:joue|attend)|ootame|mängime)\b"
# Other names for the columns and values of the labs' own tables.
SYNONYMS = (
    "outlook ciel temps perspective perspectives meteo prevision previsions ilm taevas sky",
    "temperature temp temperatuur",
    "humidity hum humid humidite niiskus ohuniiskus",
    "windy wind vent venteux tuul tuuline",
    "play playing playtennis jouer joue tennis mangida mangime",
    "sunny sun soleil ensoleille paikseline paikesepaisteline",
    "overcast cloudy couvert nuageux pilves pilvine",
    "rainy rain pluie pluvieux vihm vihmane",
    "hot chaud chaude kuum",
    "mild doux douce tiede tempere bon bonne mahe soe",
    "cool frais fraiche froid froide jahe",
    "high haut haute eleve elevee korge",
    "normal normale normaalne",
    "true vrai strong fort tugev",
    "false faux weak faible nork",
    "yes oui jah",
    "no non ei leave",
    "alt alternate alternative",
    "fri friday",
    "hun hungry",
    "pat patrons",
    "res reservation",
    "est estimate waitestimate",
    "willwait wait waiting attendre ootab ootame",
)
