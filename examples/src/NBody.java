import dev.gatun.*;
import java.util.Random;
import java.util.stream.Stream;

/** Gravity between records, launched through an interface that javac checks against nbody.cl. */
public final class NBody {
    record Vec(float x, float y, float z) {
        Vec plus(float scale, Vec other) {
            return new Vec(x + scale * other.x, y + scale * other.y, z + scale * other.z);
        }

        float squared() {
            return x * x + y * y + z * z;
        }
    }

    record Body(Vec position, Vec velocity, float mass) {}

    @Kernels(value = "nbody.cl", declaring = Body.class)
    interface Gravity {
        void advance(Grid grid, int n, float dt, DeviceBuffer<Body[]> now, DeviceBuffer<Body[]> next);
    }

    private static final int COUNT = 1000;
    private static final float DT = 0.01f;

    public static void main(String[] arguments) {
        Random random = new Random(1);
        Body[] bodies = Stream.generate(() -> new Body(
                        new Vec(random.nextFloat(), random.nextFloat(), random.nextFloat()),
                        new Vec(0, 0, 0),
                        random.nextFloat() / COUNT))
                .limit(COUNT)
                .toArray(Body[]::new);
        try (Context context = Context.open(Device.best())) {
            Gravity gravity = context.load(Gravity.class);
            DeviceBuffer<Body[]> a = context.upload(bodies), b = context.allocate(Body[].class, COUNT);
            for (int i = 0; i < 5; i++) {
                gravity.advance(Grid.atLeast(COUNT), COUNT, DT, a, b);
                gravity.advance(Grid.atLeast(COUNT), COUNT, DT, b, a);
                bodies = advance(advance(bodies));
            }
            Body[] result = a.toArray();
            for (int i = 0; i < COUNT; i++) {
                if (!(result[i].velocity.plus(-1, bodies[i].velocity).squared() < 1e-10)) {
                    throw new AssertionError(result[i] + " should be " + bodies[i]);
                }
            }
            System.out.println(result[0] + "\nverified");
        }
    }

    private static Body[] advance(Body[] now) {
        return Stream.of(now)
                .map(body -> {
                    Vec velocity = body.velocity;
                    for (Body other : now) {
                        Vec apart = other.position.plus(-1, body.position);
                        double distance = Math.sqrt(apart.squared() + 0.01);
                        velocity = velocity.plus((float) (DT * other.mass / (distance * distance * distance)), apart);
                    }
                    return new Body(body.position.plus(DT, velocity), velocity, body.mass);
                })
                .toArray(Body[]::new);
    }
}
