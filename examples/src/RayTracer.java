import dev.gatun.*;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;

/** Traces a scene of sealed shapes, with shadows, into a PNG: {@code gatun run RayTracer.java scene.png}. */
public final class RayTracer {
    record Vec(float x, float y, float z) {}

    sealed interface Shape permits Sphere, Floor {}

    record Sphere(Vec centre, float radius, int colour) implements Shape {}

    record Floor(int colour, float height) implements Shape {}

    private static final int SIZE = 512;
    private static final int SKY = 0x8ec5ee;
    private static final Source TRACER =
            Source.opencl("""
            float along(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
            Vec moved(Vec a, float t, Vec b) { Vec v = {a.x + t * b.x, a.y + t * b.y, a.z + t * b.z}; return v; }
            Vec unit(Vec a) { Vec zero = {0, 0, 0}; return moved(zero, rsqrt(along(a, a)), a); }

            float reach(Shape shape, Vec from, Vec way) {
                if (shape.tag == Shape_Floor) return way.y < 0 ? (shape.as.floor.height - from.y) / way.y : -1;
                Vec to = moved(shape.as.sphere.centre, -1, from);
                float b = along(to, way), d = b * b - along(to, to) + shape.as.sphere.radius * shape.as.sphere.radius;
                return d < 0 ? -1 : b - sqrt(d);
            }

            int nearest(__global const Shape* shapes, int n, Vec from, Vec way) {
                int best = -1;
                float closest = MAXFLOAT;
                for (int i = 0; i < n; i++) {
                    float t = reach(shapes[i], from, way);
                    if (t > 0.001f && t < closest) { closest = t; best = i; }
                }
                return best;
            }

            __kernel void trace(__global const Shape* shapes, int n, Vec sun, __global int* pixels) {
                int x = get_global_id(0), y = get_global_id(1), colour = SKY;
                Vec eye = {0, 0, 0}, up = {0, 1, 0}, way = {x - SIZE / 2.0f, SIZE / 2.0f - y, SIZE * 1.0f};
                way = unit(way);
                int hit = nearest(shapes, n, eye, way);
                if (hit >= 0) {
                    Shape shape = shapes[hit];
                    Vec at = moved(eye, reach(shape, eye, way), way), normal = up;
                    if (shape.tag == Shape_Sphere) normal = unit(moved(at, -1, shape.as.sphere.centre));
                    float lit = nearest(shapes, n, at, unit(sun)) < 0 ? fmax(0.0f, along(normal, unit(sun))) : 0;
                    colour = 0;
                    for (int shift = 0; shift < 24; shift += 8)
                        colour |= (int) ((Shape_colour(shape) >> shift & 255) * (0.25f + 0.75f * lit)) << shift;
                }
                pixels[y * SIZE + x] = colour;
            }""").declaring(Shape.class).define("SIZE", SIZE).define("SKY", SKY);

    public static void main(String[] arguments) throws IOException {
        Shape[] scene = {
            new Sphere(new Vec(0, 0, 5), 1, 0xff0000),
            new Sphere(new Vec(1.4f, -0.5f, 4), 0.5f, 0xffd040),
            new Floor(0x00c000, -1)
        };
        BufferedImage image = new BufferedImage(SIZE, SIZE, BufferedImage.TYPE_INT_RGB);
        try (Context context = Context.open(Device.best())) {
            DeviceBuffer<int[]> pixels = context.allocate(int[].class, SIZE * SIZE);
            context.compile(TRACER)
                    .kernel("trace")
                    .launch(Grid.of(SIZE, SIZE), context.upload(scene), scene.length, new Vec(0, 4, -3), pixels);
            image.setRGB(0, 0, SIZE, SIZE, pixels.toArray(), 0, SIZE);
        }
        File file = new File(arguments.length > 0 ? arguments[0] : "scene.png");
        ImageIO.write(image, "png", file);

        // The sun meets the middle of the red sphere at a cosine of 0.6, and the floor at 0.8.
        expect(image, 0, 0, SKY);
        expect(image, SIZE / 2, SIZE / 2, (int) (255 * (0.25 + 0.75 * 0.6)) << 16);
        expect(image, 0, SIZE - 1, (int) (192 * (0.25 + 0.75 * 0.8)) << 8);
        System.out.println(file + ": verified");
    }

    private static void expect(BufferedImage image, int x, int y, int colour) {
        if ((image.getRGB(x, y) & 0xffffff) != colour) {
            throw new AssertionError("pixel %d, %d is %x, not %x".formatted(x, y, image.getRGB(x, y), colour));
        }
    }
}
