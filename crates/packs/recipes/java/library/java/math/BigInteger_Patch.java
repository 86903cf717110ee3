package java.math;

import static jdk.internal.wasm.Wasi.elements;

import java.util.Arrays;
import jdk.internal.wasm.Raw;

/** The inner loop of multiplication, unrolled and without checks of bounds. The highest digit comes first. */
class BigInteger_Patch {
    private static final long DIGIT = 0xffffffffL;

    private static int implMulAdd(int[] sum, int[] digits, int offset, int count, int factor) {
        return addProduct(elements(sum) + 4 * (sum.length - offset - count), elements(digits), count, factor & DIGIT);
    }

    private static int[] implMultiplyToLen(int[] x, int xLength, int[] y, int yLength, int[] room) {
        int[] product = room != null && room.length >= xLength + yLength ? room : new int[xLength + yLength];
        Arrays.fill(product, xLength, xLength + yLength, 0);
        for (int row = xLength - 1; row >= 0; row--) {
            product[row] = addProduct(elements(product) + 4 * (row + 1), elements(y), yLength, x[row] & DIGIT);
        }
        return product;
    }

    /** Adds `factor` times the digits at one address to as many at another, and returns the carry. */
    private static int addProduct(int sum, int digits, int count, long factor) {
        long carry = 0;
        int left = 4 * count;
        while (left >= 16) {
            left -= 16;
            int to = sum + left;
            int from = digits + left;
            long total = (Raw.getInt(from + 12) & DIGIT) * factor + (Raw.getInt(to + 12) & DIGIT) + carry;
            Raw.putInt(to + 12, (int) total);
            total = (Raw.getInt(from + 8) & DIGIT) * factor + (Raw.getInt(to + 8) & DIGIT) + (total >>> 32);
            Raw.putInt(to + 8, (int) total);
            total = (Raw.getInt(from + 4) & DIGIT) * factor + (Raw.getInt(to + 4) & DIGIT) + (total >>> 32);
            Raw.putInt(to + 4, (int) total);
            total = (Raw.getInt(from) & DIGIT) * factor + (Raw.getInt(to) & DIGIT) + (total >>> 32);
            Raw.putInt(to, (int) total);
            carry = total >>> 32;
        }
        while ((left -= 4) >= 0) {
            long total = (Raw.getInt(digits + left) & DIGIT) * factor + (Raw.getInt(sum + left) & DIGIT) + carry;
            Raw.putInt(sum + left, (int) total);
            carry = total >>> 32;
        }
        return (int) carry;
    }
}
