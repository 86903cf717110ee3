// Floating point: distances between all pairs of points, and elimination.
#include <bits/stdc++.h>
using namespace std;

double matrix[600][601];

int main() {
    mt19937 random(8);
    vector<pair<double, double>> points(12000);
    for (auto &[x, y] : points) x = random() / 1e6, y = random() / 1e6;
    double total = 0;
    for (size_t i = 0; i < points.size(); i++)
        for (size_t j = 0; j < i; j++) {
            double x = points[i].first - points[j].first, y = points[i].second - points[j].second;
            total += sqrt(x * x + y * y);
        }
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 600; i++)
            for (int j = 0; j <= 600; j++) matrix[i][j] = random() / 4e9 + (i == j) * 600;
        for (int pivot = 0; pivot < 600; pivot++)
            for (int i = 0; i < 600; i++) {
                if (i == pivot) continue;
                double factor = matrix[i][pivot] / matrix[pivot][pivot];
                for (int j = pivot; j <= 600; j++) matrix[i][j] -= factor * matrix[pivot][j];
            }
    }
    printf("%.0f %.6f\n", total / 1e3, matrix[0][600] / matrix[0][0]);
}
