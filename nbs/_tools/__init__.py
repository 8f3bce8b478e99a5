"""What builds and checks the site. None of it is part of the package."""
