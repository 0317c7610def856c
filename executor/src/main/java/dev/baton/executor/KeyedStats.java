package dev.baton.executor;

/**
 * A {@link KeyedExecutor}'s sizes and counts. The sizes are approximate while tasks come and go, and no count ever goes
 * down. Once no key has work, every accepted task is one of {@code completed}, {@code failed} and {@code cancelled}.
 *
 * @param keys the keys that have a task queued or running
 * @param running the tasks that are running
 * @param queued the tasks that are accepted and not started
 * @param completed the tasks that returned normally
 * @param failed the tasks that threw, whether or not a future caught it
 * @param cancelled the accepted tasks that were cancelled, or that the executor dropped
 * @param rejected the tasks that a limit or the executor turned away
 */
public record KeyedStats(
        int keys, int running, long queued, long completed, long failed, long cancelled, long rejected) {}
