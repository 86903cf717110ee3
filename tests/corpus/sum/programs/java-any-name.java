// expect: AC
package course.week1;

import com.sun.security.jgss.GSSUtil;
import com.sun.source.tree.Tree;
import java.util.Scanner;

public class Adder {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
