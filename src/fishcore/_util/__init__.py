"""What every part needs: errors, checks of arguments, files and plain text."""
