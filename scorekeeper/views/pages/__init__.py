"""Shows results as HTML. Printed pages and live pages share their parts and their style."""
