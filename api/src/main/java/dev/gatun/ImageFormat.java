package dev.gatun;

import static java.util.Objects.requireNonNull;

/**
 * What one pixel of an {@link Image} holds.
 *
 * @param channels 1, 2 or 4: red, green, blue and alpha, in that order
 */
public record ImageFormat(int channels, Channel channel) {
    public static final ImageFormat RGBA8 = new ImageFormat(4, Channel.UNORM8);

    /** Kernels read {@code UNORM} channels as floats from 0 to 1. */
    public enum Channel {
        UNORM8(byte[].class),
        UNORM16(short[].class),
        UINT8(byte[].class),
        UINT16(short[].class),
        UINT32(int[].class),
        INT32(int[].class),
        HALF(short[].class),
        FLOAT(float[].class);

        private final Class<?> arrayType;

        Channel(Class<?> arrayType) {
            this.arrayType = arrayType;
        }

        /** The Java array that holds such channels. */
        public Class<?> arrayType() {
            return arrayType;
        }
    }

    public ImageFormat {
        requireNonNull(channel, "channel");
        if (channels != 1 && channels != 2 && channels != 4) {
            throw new IllegalArgumentException("An image has 1, 2 or 4 channels, got " + channels + ".");
        }
    }

    @Override
    public String toString() {
        return channels + " x " + channel;
    }
}
