package java.util.stream;

abstract class AbstractPipeline_Patch {
    public final boolean isParallel() {
        return false;
    }
}
