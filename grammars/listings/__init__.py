"""What listings look like: their column names, the values in their cells and the lines around them."""
