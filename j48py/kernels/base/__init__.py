"""What all kernels build on: types, ε, random numbers and sorts."""
