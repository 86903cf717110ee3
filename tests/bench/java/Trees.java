public class Trees {
    record Node(Node left, Node right) {
        static Node full(int depth) {
            return depth == 0 ? new Node(null, null) : new Node(full(depth - 1), full(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) {
        Node lasting = Node.full(19);
        long total = 0;
        for (int i = 0; i < 1500; i++) total += Node.full(13).size();
        System.out.println(total + lasting.size());
    }
}
