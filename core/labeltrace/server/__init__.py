"""The app's own routes, its worker processes, and the limits that keep it fair to many users."""
