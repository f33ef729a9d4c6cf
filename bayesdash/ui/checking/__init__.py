"""The tabs of the Check page. Names, answers and marks stay in the visitor's private choices."""
