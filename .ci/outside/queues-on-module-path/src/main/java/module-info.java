module outside.queues {
    requires dev.baton.queues;
}
