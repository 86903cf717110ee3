// expect: AC
// like native
// Where the library has loops of its own for speed, tries them at every length and offset.
import java.io.*;
import java.math.BigInteger;
import java.util.*;

public class Main {
    static final Random random = new Random(3);
    static long digest;

    static void mix(Object... values) { digest = digest * 1000003 + Arrays.deepHashCode(values); }

    static String text(int longest) {
        String letters = "aaab\0\u007f\u0080\u0081\u00ff\u0100".substring(0, 1 + random.nextInt(10));
        char[] text = new char[random.nextInt(longest)];
        for (int at = 0; at < text.length; at++) text[at] = letters.charAt(random.nextInt(letters.length()));
        int from = random.nextInt(text.length + 1);
        return new String(text, from, text.length - from);
    }

    static void strings() throws IOException {
        String text = text(60), other = text(20);
        int from = random.nextInt(40) - 2;
        mix(text, text.toCharArray(), text.equals(other), text.compareTo(other), text.indexOf(other, from));
        for (char letter : "b\0\u0080\u00ff\u0161".toCharArray()) mix(text.indexOf(letter, from));
        StringBuilder builder = new StringBuilder(text + other).delete(text.length(), 99);
        mix(builder.indexOf(other), builder.compareTo(new StringBuilder(other)), text.getBytes());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(bytes)) { out.append(other).append(text); }
        mix(bytes.toString(), new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes.toByteArray())))
            .readLine());
    }

    static void arrays() {
        int length = random.nextInt(200), from = random.nextInt(length + 1), to = random.nextInt(from, length + 1);
        long value = random.nextBoolean() ? random.nextLong() : random.nextInt(3) - 1;
        boolean[] flags = new boolean[length];
        char[] letters = new char[length];
        int[] ints = new int[length];
        long[] longs = new long[length];
        double[] doubles = new double[length];
        Arrays.fill(flags, from, to, true);
        Arrays.fill(letters, from, to, (char) value);
        Arrays.fill(ints, from, to, (int) value);
        Arrays.fill(longs, from, to, value);
        Arrays.fill(doubles, value);
        mix(flags, letters, ints, longs, doubles);
    }

    static void numbers() {
        BigInteger first = new BigInteger(random.nextInt(900), random), second = new BigInteger(300, random).setBit(0);
        BigInteger full = BigInteger.ONE.shiftLeft(random.nextInt(900)).subtract(BigInteger.ONE);
        mix(first.multiply(full), full.multiply(full), first.pow(3), first.modPow(BigInteger.valueOf(77), second));
    }

    static void scanner() {
        String[] tokens = ("1 -1 -0 007 +5 - 1,234 2147483647 2147483648 -2147483648 999999999999999999 "
            + "9223372036854775808 x é 1é 1.5 -2. .5 1.2.3 1e3 ff ٣ 12 34").split(" ");
        String[] gaps = {" ", " ", "\n", "\r\n", "\t ", "\u2003", ","};
        StringBuilder input = new StringBuilder();
        while (input.length() < 2500) {
            input.append(tokens[random.nextInt(tokens.length)]).append(gaps[random.nextInt(7)]);
        }
        Scanner in = new Scanner(input.toString()).useLocale(random.nextInt(4) == 0 ? Locale.GERMANY : Locale.US);
        for (int count = 0; count < 1500; count++) {
            int choice = random.nextInt(12);
            try {
                mix(switch (choice) {
                    case 0 -> in.nextInt();
                    case 1 -> in.nextLong();
                    case 2, 3 -> in.nextDouble();
                    case 4, 5 -> in.next();
                    case 6 -> in.hasNextInt();
                    case 7 -> in.hasNextLong();
                    case 8 -> in.hasNextDouble();
                    case 9 -> in.hasNext();
                    case 10 -> in.hasNextLine() && count % 4 == 0 ? in.nextLine() : "";
                    default -> in.nextInt(16);
                });
                if (choice < 6 && count % 3 == 0) mix(in.match().group());
            } catch (NoSuchElementException | IllegalStateException thrown) {
                mix(thrown.toString());
            }
        }
    }

    public static void main(String[] args) throws IOException {
        for (int round = 0; round < 20_000; round++) strings();
        System.out.println(digest);
        for (int round = 0; round < 5000; round++) arrays();
        System.out.println(digest);
        for (int round = 0; round < 2000; round++) numbers();
        System.out.println(digest);
        for (int round = 0; round < 20; round++) scanner();
        System.out.println(digest);
    }
}
