int count_above(int *values, int values_size, int limit) {
    int count = 0;
    for (int i = 0; i < values_size; i++) count += values[i] > limit;
    return count;
}
