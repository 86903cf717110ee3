package java.math;

import java.util.concurrent.RecursiveTask;

abstract class BigInteger$RecursiveOp_Patch extends RecursiveTask<BigInteger> {
    protected RecursiveTask<BigInteger> forkOrInvoke() {
        invoke();
        return this;
    }
}
