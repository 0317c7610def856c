package outside.queues;

import dev.baton.queues.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(4);
        Thread producer = new Thread(() -> {
            try {
                for (int number = 1; number <= 1000; number++) {
                    queue.put(number);
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        });
        producer.start();
        int sum = 0;
        for (int taken = 0; taken < 1000; taken++) {
            sum += queue.take();
        }
        System.out.println(sum + " through " + queue.getClass().getModule().getName());
    }
}
