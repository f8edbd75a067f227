import dev.gatun.*;
import dev.gatun.awt.BufferedImages;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;

/** Blurs a chequerboard through images and a sampler, into a PNG: {@code gatun run Blur.java blurred.png}. */
public final class Blur {
    private static final int SIZE = 256;
    private static final Source OPENCL = Source.opencl("""
            __kernel void blur(__read_only image2d_t in, sampler_t sampler, __write_only image2d_t out) {
                int2 at = (int2)(get_global_id(0), get_global_id(1));
                float4 sum = 0;
                for (int i = 0; i < 25; i++) sum += read_imagef(in, sampler, at + (int2)(i % 5 - 2, i / 5 - 2));
                write_imagef(out, at, sum / 25);
            }""");
    private static final Source CUDA = Source.cuda("""
            __global__ void blur(cudaTextureObject_t in, cudaSurfaceObject_t out) {
                int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
                float r = 0.5f, g = 0.5f, b = 0.5f, a = 0.5f, share = 255.0f / 25;
                for (int i = 0; i < 25; i++) {
                    float4 p = tex2D<float4>(in, x + i % 5 - 2, y + i / 5 - 2);
                    r += share * p.x, g += share * p.y, b += share * p.z, a += share * p.w;
                }
                surf2Dwrite(make_uchar4(r, g, b, a), out, 4 * x, y);
            }""");

    public static void main(String[] arguments) throws IOException {
        BufferedImage board = new BufferedImage(SIZE, SIZE, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < SIZE * SIZE; i++) {
            board.setRGB(i % SIZE, i / SIZE, (i % SIZE / 32 + i / SIZE / 32) % 2 == 0 ? 0xfa0000 : 0x0000fa);
        }
        try (Context context = Context.open(Device.best())) {
            Image<byte[]> in = BufferedImages.upload(context, board);
            Image<byte[]> out = context.image(byte[].class, ImageFormat.RGBA8, SIZE, SIZE);
            Sampler sampler = context.sampler(Sampler.Edge.CLAMP, Sampler.Filter.NEAREST, Sampler.Coordinates.PIXELS);
            if (context.device().backend() == Backend.CUDA) {
                context.compile(CUDA).kernel("blur").launch(Grid.of(SIZE, SIZE), in.sampledBy(sampler), out);
            } else {
                context.compile(OPENCL).kernel("blur").launch(Grid.of(SIZE, SIZE), in, sampler, out);
            }
            BufferedImage blurred = BufferedImages.download(out);
            ImageIO.write(blurred, "png", new File(arguments.length > 0 ? arguments[0] : "blurred.png"));

            // The last column of a red square sees three red columns and two blue ones.
            if (blurred.getRGB(0, 0) != 0xfffa0000 || blurred.getRGB(31, 10) != 0xff960064) {
                throw new AssertionError(Integer.toHexString(blurred.getRGB(31, 10)));
            }
            System.out.println("verified");
        }
    }
}
