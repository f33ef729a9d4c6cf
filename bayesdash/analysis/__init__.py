"""Jobs on one table that the pages, the API and marking share, and their kept results."""
