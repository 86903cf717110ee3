import java.util.*;
import java.util.stream.*;

public class Words {
    public static void main(String[] args) {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 300_000; i++) text.append(Integer.toString(random.nextInt(50_000), 36) + " " + i + "\n");
        Scanner in = new Scanner(text.toString());
        List<String> words = new ArrayList<>();
        while (in.hasNext()) words.add(in.next().repeat(1 + in.nextInt() % 2));
        Collections.sort(words);
        Map<String, Long> counts = words.stream().collect(Collectors.groupingBy(word -> word, Collectors.counting()));
        counts.forEach((word, count) -> System.out.printf("%s %.3f%n", word, count / 7.0));
    }
}
