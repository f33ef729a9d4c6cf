"""Who handed in what: sheets, exports and submissions as a roster of students."""
