// expect: AC
import java.util.List;

class Solution {
    static int[] wordLengths(List<String> words) {
        return words.stream().mapToInt(String::length).toArray();
    }
}
