// expect: AC
// like native
// The steps along this list are charged as cache misses, alike on every host.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

struct Node {
    Node *next;
    long long value, padding[14];
};

int main() {
    std::vector<Node> nodes(400000);
    std::vector<Node *> order;
    for (Node &node : nodes) order.push_back(&node);
    std::mt19937 random(1);
    for (std::size_t i = 1; i < order.size(); i++) std::swap(order[i], order[random() % (i + 1)]);
    for (std::size_t i = 1; i < order.size(); i++) *order[i - 1] = {order[i], order[i] - nodes.data()};
    unsigned long long hash = 0;
    for (Node *node = order[0]; node; node = node->next) hash = hash * 31 + node->value;
    std::printf("%llu\n", hash);
}
