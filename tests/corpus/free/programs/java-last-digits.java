// expect: AC
// shows: [1.0E23, 1.6677181699666568E16, 1.628894626777442, -0.125, NaN]
// shows: [2.718281828459045, 0.0, -Infinity, 1.0986122886681098, 3.0, 1.0413926851582251]
// shows: [-0.0, 1.2246467991473532E-16, 0.5000000000000001, 0.9999999999999999, -0.8522008497671888]
// shows: digest 1674409108
// These are HotSpot's digits on x86-64, where `StrictMath` is often one off.
import java.util.*;

public class Main {
    static void show(double... values) { System.out.println(Arrays.toString(values)); }

    public static void main(String[] args) {
        show(Math.pow(10, 23), Math.pow(3, 34), Math.pow(1.05, 10), Math.pow(-2, -3), Math.pow(-8, 1. / 3));
        show(Math.exp(1), Math.exp(-1e9), Math.log(0), Math.log(3), Math.log10(1000), Math.log10(11));
        show(Math.sin(-0.0), Math.sin(Math.PI), Math.cos(Math.PI / 3), Math.tan(Math.PI / 4), Math.sin(1e22));
        int digest = 0;
        for (int n = 1; n < 20; n++) {
            digest += Objects.hash(Math.exp(n), Math.log(n), Math.log10(n), Math.pow(n, 1.5));
            digest += Objects.hash(Math.sin(n), Math.cos(-n), Math.tan(n));
        }
        System.out.println("digest " + digest);
    }
}
