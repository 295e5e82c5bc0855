"""What cogs are built from: visits, controls, suggestions, paging, delivery and errors."""
