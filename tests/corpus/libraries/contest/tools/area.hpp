#pragma once

namespace tools {
// It catches, so the program must be compiled with exceptions although its own source has none.
inline int area(int width, int height) {
    try {
        throw width * height;
    } catch (int product) {
        return product;
    }
}
}
