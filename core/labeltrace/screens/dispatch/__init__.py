"""What lies around every screen: its history, its address, Share and My work."""
