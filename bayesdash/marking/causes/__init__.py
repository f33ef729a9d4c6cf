"""What can make a student's work differ from the key: mistakes, slips and conventions."""
