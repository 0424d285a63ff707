d0 s0w1 s0w4 s0w0 s0w2 s0w0 s0w3 the
d1 s1w3 s1w3 s1w5 s1w3 s1w1 s1w0 the
d2 s2w3 s2w0 s2w3 s2w3 s2w4 s2w0 the
