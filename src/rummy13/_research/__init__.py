"""What the research tools share: views as numbers, and the terms of quick play."""
