// expect: AC
// like native
import static java.util.stream.Collectors.*;

import java.awt.Point;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.geom.*;
import java.math.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class Main {
    static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static void collections(Random random) {
        List<Map<Object, Integer>> maps = List.of(new HashMap<>(), new LinkedHashMap<>(4, .75f, true), new TreeMap<>(),
            new Hashtable<>(), new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>());
        for (Map<Object, Integer> map : maps) {
            // Multiples of 1024 collide, which turns buckets into trees.
            for (int count = 0; count < 60; count++) map.merge(random.nextInt(30) * 1024, 1, Integer::sum);
            map.values().removeIf(count -> count == 2);
            show(map, map.hashCode());
        }
        List<Integer> numbers = random.ints(40, -50, 50).boxed().collect(toList());
        Collections.shuffle(numbers, random);
        show(new PriorityQueue<>(numbers), new HashSet<>(numbers), new TreeSet<>(numbers).headSet(0).reversed());
        show(new ArrayDeque<>(numbers).peekLast(), new LinkedList<>(numbers).subList(3, 6), new Vector<>(numbers));
        show(new CopyOnWriteArrayList<>(numbers).indexOf(3), new LinkedBlockingQueue<>(numbers).poll());
        long[] longs = random.longs(5000).toArray();
        double[] doubles = random.doubles(5000).toArray();
        Arrays.sort(longs);
        Arrays.parallelSort(doubles);
        Arrays.parallelPrefix(longs, 9, 99, Math::max);
        show(Arrays.hashCode(longs), Arrays.hashCode(doubles), Arrays.binarySearch(longs, 0));
        show(Arrays.mismatch(longs, Arrays.copyOf(longs, 99)), Arrays.compare(new int[] {1, 2}, new int[] {1, 3}));
        BitSet bits = BitSet.valueOf(new byte[] {5, 0, 0, 0, 0, 0, 0, 0, -1});
        bits.flip(1, 4);
        show(bits, bits.toByteArray(), bits.stream().sum(), new AtomicLong(3).accumulateAndGet(4, Math::max));
    }

    static void streams() {
        List<String> words = List.of("the quick brown fox jumps over the lazy dog".split(" "));
        show(words.stream().collect(groupingBy(String::length, mapping(String::toUpperCase, joining("+")))));
        show(words.stream().sorted(Comparator.comparing(String::length).thenComparing(String::valueOf)).toList());
        show(words.stream().flatMapToInt(String::chars).distinct().summaryStatistics());
        show(Stream.iterate(1, n -> n * 3).takeWhile(n -> n < 999).skip(1).toArray(Integer[]::new), 0);
        show(IntStream.range(0, 9999).parallel().mapToLong(n -> (long) n * n).sum(), DoubleStream.of(.1, .2).average());
        show(words.parallelStream().filter(word -> word.contains("o")).collect(toCollection(TreeSet::new)));
    }

    static void numbers(Random random) {
        BigInteger large = BigInteger.valueOf(3).pow(9000).add(new BigInteger(4000, random));
        show(large.multiply(large).toString().hashCode(), large.sqrt().bitCount(), large.gcd(BigInteger.TEN.pow(50)));
        BigInteger prime = BigInteger.TWO.pow(100).nextProbablePrime();
        show(prime, large.modPow(large, prime), large.modInverse(prime).toString(36), prime.isProbablePrime(20));
        show(new BigDecimal(2).sqrt(new MathContext(40)), new BigDecimal(.1), new BigDecimal("1E+3").toPlainString());
        show(new BigDecimal("2.345").setScale(2, RoundingMode.HALF_EVEN), new BigDecimal("12.5e-3").doubleValue());
        show(.1 + .2, 1e7, 1e-4, 2e23, 1.1f * 1.1f, Double.MIN_VALUE, Double.toHexString(.1));
        show(Float.parseFloat("1e-45"));
        show(StrictMath.sin(1e9), StrictMath.pow(2.5, 3.7), StrictMath.log(7), Math.sqrt(2), Math.hypot(3, 4));
        show(Math.round(-2.5), Math.rint(2.5), Math.floorMod(-7, 3), Math.fma(.1, 10, -1));
        show(Math.multiplyHigh(-1L << 62, 9));
        show(Long.reverse(6), Long.toUnsignedString(-1), Long.remainderUnsigned(-1, 10), Integer.highestOneBit(99));
        show(random.nextGaussian(), random.nextLong(5, 99), random.nextFloat(), random.nextExponential());
        show(new SplittableRandom(1).split().ints(3, 0, 99).toArray(), new SplittableRandom().ints(9, 4, 5).sum());
        show(ThreadLocalRandom.current().nextInt(7, 8), new Random().nextLong() != new Random().nextLong());
        show(UUID.randomUUID().version(), new UUID(1, -2), new java.security.SecureRandom().nextInt(1));
    }

    static void tasks() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(9);
        pool.execute(() -> queue.add(6));
        Future<Integer> failed = pool.submit(() -> Math.floorDiv(1, 0));
        show(queue.take(), pool.invokeAll(List.<Callable<String>>of(() -> "a", () -> "b")).get(1).get());
        pool.shutdown();
        show(pool.awaitTermination(9, TimeUnit.SECONDS), failed.exceptionNow());
    }

    static void shapes() {
        Point point = new Point(3, 4);
        Polygon triangle = new Polygon(new int[] {0, 9, 0}, new int[] {0, 0, 9}, 3);
        show(point, point.distance(0, 0), point.hashCode(), triangle.contains(point), triangle.getBounds());
        show(new Line2D.Double(0, 0, 4, 4).intersectsLine(0, 4, 4, 0), Line2D.ptSegDist(0, 0, 4, 0, 5, 1));
        Area area = new Area(triangle);
        area.intersect(new Area(new Rectangle(2, 2, 9, 9)));
        show(area.getBounds2D(), AffineTransform.getQuadrantRotateInstance(1).transform(point, null));
        show(new Path2D.Double(new Ellipse2D.Double(0, 0, 4, 2)).contains(2, 1));
    }

    public static void main(String[] args) throws Exception {
        collections(new Random(1));
        streams();
        numbers(new Random(2));
        tasks();
        shapes();
        java.util.logging.Logger.getLogger("name").log(java.util.logging.Level.SEVERE, null, new Error("aside"));
        show(System.console() == null);
    }
}
