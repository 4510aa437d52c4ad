"""One function for each technique. It takes a position and yields deductions, the easiest to see first."""
