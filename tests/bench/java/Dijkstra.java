import java.util.*;

public class Dijkstra {
    record Edge(int to, int weight) {}

    record Visit(int node, long distance) {}

    public static void main(String[] args) {
        int nodes = 300_000;
        Random random = new Random(3);
        List<List<Edge>> graph = new ArrayList<>();
        for (int i = 0; i < nodes; i++) graph.add(new ArrayList<>());
        for (int i = 0; i < 5 * nodes; i++) {
            graph.get(random.nextInt(nodes)).add(new Edge(random.nextInt(nodes), random.nextInt(1000)));
        }
        long[] best = new long[nodes];
        Arrays.fill(best, Long.MAX_VALUE);
        PriorityQueue<Visit> queue = new PriorityQueue<>(Comparator.comparingLong(Visit::distance));
        queue.add(new Visit(0, best[0] = 0));
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (visit.distance() > best[visit.node()]) continue;
            for (Edge edge : graph.get(visit.node())) {
                long distance = visit.distance() + edge.weight();
                if (distance < best[edge.to()]) queue.add(new Visit(edge.to(), best[edge.to()] = distance));
            }
        }
        System.out.println(Arrays.stream(best).filter(distance -> distance < Long.MAX_VALUE).sum());
    }
}
