package dev.baton.examples.compare.driver;

import dev.baton.examples.compare.row.Row;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** The textbook bounded buffer, on a lock and two conditions. Only the number of items is kept. */
final class BufferDriver implements Driver {
    private final Row row;
    private final Work work;
    private final Lock lock;
    private final Condition notFull;
    private final Condition notEmpty;

    // Guarded by the lock.
    private int items;
    private int producersLeft;

    BufferDriver(Row row, Lock lock, Work work) {
        this.row = row;
        this.work = work;
        this.lock = lock;
        notFull = lock.newCondition();
        notEmpty = lock.newCondition();
    }

    @Override
    public void play(Round round) throws Exception {
        LongAdder produced = new LongAdder();
        LongAdder consumed = new LongAdder();
        producersLeft = row.threads();
        round.add(row.threads(), () -> {
            long count = 0;
            for (; !round.isOver(); count++) {
                put();
            }
            retireProducer();
            produced.add(count);
            return count;
        });
        round.add(row.partners(), () -> {
            long count = 0;
            for (; take(); count++) {
                work.perform();
            }
            consumed.add(count);
            return 0;
        });
        round.play();
        Driver.check("number of items", produced.sum(), consumed.sum());
    }

    private void put() throws InterruptedException {
        lock.lock();
        try {
            while (items == row.capacity()) {
                notFull.await();
            }
            items++;
            notEmpty.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Returns false once no more will come. */
    private boolean take() throws InterruptedException {
        lock.lock();
        try {
            while (items == 0) {
                if (producersLeft == 0) {
                    return false;
                }
                notEmpty.await();
            }
            items--;
            notFull.signal();
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void retireProducer() {
        lock.lock();
        try {
            producersLeft--;
            notEmpty.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
