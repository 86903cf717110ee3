import java.util.Random;

public class Tables {
    static final int MODULUS = 1_000_000_007;

    static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) cost[i][j] = i + j;
                else if (a.charAt(i - 1) == b.charAt(j - 1)) cost[i][j] = cost[i - 1][j - 1];
                else cost[i][j] = 1 + Math.min(cost[i - 1][j - 1], Math.min(cost[i - 1][j], cost[i][j - 1]));
            }
        }
        return cost[a.length()][b.length()];
    }

    static long partitions(int sum) {
        long[] ways = new long[sum + 1];
        ways[0] = 1;
        for (int part = 1; part <= sum; part++) {
            for (int i = part; i <= sum; i++) ways[i] = (ways[i] + ways[i - part]) % MODULUS;
        }
        return ways[sum];
    }

    public static void main(String[] args) {
        Random random = new Random(5);
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < 9000; i++) letters.append((char) ('a' + random.nextInt(4)));
        System.out.println(editDistance(letters.substring(0, 4500), letters.substring(4500)));
        System.out.println(partitions(15_000));
    }
}
