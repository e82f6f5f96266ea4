"""A team event. These are imported only once a unit is in one, so they cost no start-up."""
