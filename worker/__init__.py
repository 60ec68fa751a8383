"""What joins the other three packages: the cycle, the use cases, and the front ends that call them."""
