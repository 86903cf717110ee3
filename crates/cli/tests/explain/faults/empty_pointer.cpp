#include <iostream>
#include <memory>
struct Tree { int value; std::unique_ptr<Tree> left; };
int main() {
    auto root = std::make_unique<Tree>();
    std::cout << root->left->value << "\n"; // Line # uses root->left, which is a null pointer.
}
