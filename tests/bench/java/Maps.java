import java.util.*;

public class Maps {
    public static void main(String[] args) {
        Random random = new Random(1);
        Map<Integer, Integer> counts = new HashMap<>();
        TreeMap<Long, Integer> sorted = new TreeMap<>();
        long total = 0;
        for (int i = 0; i < 3_000_000; i++) counts.merge(random.nextInt(300_000), 1, Integer::sum);
        for (int i = 0; i < 600_000; i++) {
            long key = random.nextInt(1_000_000);
            Long below = sorted.floorKey(key);
            if (below != null && i % 3 == 0) total += sorted.remove(below);
            else sorted.put(key, i);
        }
        for (var entry : counts.entrySet()) total += (long) entry.getKey() * entry.getValue();
        System.out.println(total);
    }
}
