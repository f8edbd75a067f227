package dev.gatun.driver;

/** An OpenCL image or a CUDA array. */
public interface NativeImage extends NativeMemory {
    /** What a kernel gets to read and write texels directly. */
    long direct();

    /** What a CUDA kernel gets to read through a sampler. It lives as long as the image. */
    long sampled(Sampling sampling);

    /** The channel is a name of {@code ImageFormat.Channel}; sizes beyond the dimensions are 1. */
    record Shape(int channels, String channel, int channelBytes, int dimensions, Extent size) {
        public long rowBytes() {
            return size.x() * channels * channelBytes;
        }

        public long bytes() {
            return rowBytes() * size.y() * size.z();
        }
    }

    /** The edge is a name of {@code Sampler.Edge}. */
    record Sampling(String edge, boolean linear, boolean normalized) {}
}
