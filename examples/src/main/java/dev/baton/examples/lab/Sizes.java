package dev.baton.examples.lab;

/**
 * The sizes of a scenario's pool.
 *
 * @param queue how many tasks can wait; 0 means a hand-off
 */
public record Sizes(int core, int maximum, int queue) {
    /** How many blocking tasks the pool accepts. */
    public int room() {
        return maximum + queue;
    }
}
