"""What every check needs: its outcomes, strict JSON, numerals and the work meter."""
