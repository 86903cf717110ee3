import java.util.Scanner;

public class Halving {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long low = 1, high = in.nextLong();
        while (true) {
            long guess = (low + high) / 2;
            System.out.println(guess);
            switch (in.next()) {
                case "higher" -> low = guess + 1;
                case "lower" -> high = guess - 1;
                default -> {
                    return;
                }
            }
        }
    }
}
