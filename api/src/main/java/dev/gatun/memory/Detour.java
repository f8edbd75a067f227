package dev.gatun.memory;

import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.List;

/** Commands that pass data through borrowed memory, and that are queued as one. */
public record Detour(List<Command> steps, List<Region> borrowed, Scratch scratch) implements Command {
    @Override
    public Claims claims() {
        return Claims.union(steps);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        steps.forEach(step -> step.issue(lane, queue));
    }

    @Override
    public void release() {
        steps.forEach(Command::release);
        borrowed.forEach(scratch::release);
    }

    @Override
    public String name() {
        return steps.stream()
                .filter(Command::isOpenEnded)
                .findFirst()
                .orElse(steps.getFirst())
                .name();
    }

    @Override
    public long bytes() {
        return steps.getFirst().bytes();
    }

    @Override
    public boolean isOpenEnded() {
        return steps.stream().anyMatch(Command::isOpenEnded);
    }
}
