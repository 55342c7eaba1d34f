def mean(counts):
    return sum(counts) / len(counts)
