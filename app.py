from bayesdash.ui.shell import main

main()
