package dev.gatun.driver;

/** An OpenCL image or a CUDA array. */
public interface NativeImage extends NativeMemory {
    Shape shape();

    default Strip whole() {
        return new Strip(this, 0, shape().size().x());
    }

    /** What a kernel gets to read and write texels directly. */
    long direct();

    /** What a CUDA kernel gets to read through a sampler. It lives as long as the image. */
    long sampled(Sampling sampling);

    /** The channel is a name of {@code ImageFormat.Channel}; sizes beyond the dimensions are 1. */
    record Shape(int channels, String channel, int channelBytes, int dimensions, Extent size) {
        public int pixelBytes() {
            return channels * channelBytes;
        }

        public long rowBytes() {
            return size.x() * pixelBytes();
        }

        public long bytes() {
            return rowBytes() * size.y() * size.z();
        }
    }

    /** So many columns of pixels from the first, through all rows and planes. */
    record Strip(NativeImage image, long first, long columns) {
        /** With the width in bytes. */
        public Extent bytes() {
            Shape shape = image.shape();
            return new Extent(
                    columns * shape.pixelBytes(), shape.size().y(), shape.size().z());
        }
    }

    /** The edge is a name of {@code Sampler.Edge}. */
    record Sampling(String edge, boolean linear, boolean normalized) {}
}
