package dev.baton.examples.integration;

import static dev.baton.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.baton.executor.ThreadPoolExecutor;
import dev.baton.testing.Background;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The JDK's HTTP server on the pool, on loopback. The server drops a connection whose exchange the pool rejects. */
class HttpServerTest {
    private static final int WORKERS = 3;
    private static final int QUEUE_CAPACITY = 4;
    private static final int ROOM = WORKERS + QUEUE_CAPACITY;
    private static final int PLENTY = 1_000_000;

    /** Each request needs a permit to finish, which lets a test hold the pool at its limit. */
    private final Semaphore permits = new Semaphore(0);

    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicInteger refused = new AtomicInteger();
    private final Queue<String> handled = new ConcurrentLinkedQueue<>();
    private final Queue<String> answered = new ConcurrentLinkedQueue<>();
    private final Queue<Thread> workers = new ConcurrentLinkedQueue<>();
    private final ThreadPoolExecutor pool = ThreadPoolExecutor.builder()
            .corePoolSize(1)
            .maximumPoolSize(WORKERS)
            .queueCapacity(QUEUE_CAPACITY)
            .threadFactory(worker -> {
                Thread thread = new Thread(worker);
                workers.add(thread);
                return thread;
            })
            .build();
    private volatile Runnable beforeDispatch = () -> {};
    private HttpServer server;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        server.createContext("/", this::echoPath);
        server.setExecutor(exchange -> {
            beforeDispatch.run();
            pool.execute(exchange);
            accepted.incrementAndGet();
        });
        server.start();
    }

    @AfterEach
    void stopServer() {
        permits.release(PLENTY);
        pool.close();
        server.stop(0);
    }

    @Test
    void anOverloadedServerAnswersWhatItAcceptedBeforeShutdown() throws Exception {
        List<Background<Void>> clients = startClients(20, 1);
        eventually("every request is accepted or refused", () -> accepted.get() + refused.get() == 20);
        assertThat(accepted).hasValue(ROOM);

        pool.shutdown();
        request("/late");
        permits.release(ROOM);
        clients.forEach(Background::result);

        assertNothingIsLostOrLeft(21);
        assertThat(answered).hasSize(ROOM);
    }

    @Test
    void shutdownInTheMiddleOfTrafficLosesNothing() throws Exception {
        permits.release(PLENTY);
        AtomicInteger arrivals = new AtomicInteger();
        beforeDispatch = () -> {
            if (arrivals.incrementAndGet() == 300) {
                pool.shutdown();
            }
        };
        List<Background<Void>> clients = startClients(12, 40);
        clients.forEach(Background::result);

        assertNothingIsLostOrLeft(12 * 40);
        assertThat(answered).hasSizeBetween(ROOM, 299);
    }

    private void assertNothingIsLostOrLeft(int requests) throws InterruptedException {
        assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
        // Stopping joins the dispatcher thread, which is the one that counts accepted requests.
        server.stop(0);
        assertThat(answered).hasSize(accepted.get()).containsExactlyInAnyOrderElementsOf(handled);
        assertThat(refused).hasValue(requests - accepted.get());
        assertThat(pool.stats().rejected()).isPositive().isEqualTo(refused.get());
        eventually("no worker thread is left", () -> workers.stream().noneMatch(Thread::isAlive));
    }

    private void echoPath(HttpExchange exchange) throws IOException {
        try (exchange) {
            permits.acquireUninterruptibly();
            String path = exchange.getRequestURI().getPath();
            handled.add(path);
            exchange.sendResponseHeaders(200, path.length());
            exchange.getResponseBody().write(path.getBytes(US_ASCII));
        }
    }

    private List<Background<Void>> startClients(int clients, int requestsEach) {
        return IntStream.range(0, clients)
                .mapToObj(client -> Background.run(() -> {
                    for (int number = 0; number < requestsEach; number++) {
                        request("/" + client + "/" + number);
                    }
                }))
                .toList();
    }

    /** Uses a bare socket, because HTTP clients silently repeat a request whose connection was dropped. */
    private void request(String path) throws IOException {
        String response;
        try (Socket socket =
                new Socket(server.getAddress().getAddress(), server.getAddress().getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                            .getBytes(US_ASCII));
            response = new String(socket.getInputStream().readAllBytes(), US_ASCII);
        } catch (SocketException reset) {
            response = "";
        }
        if (response.isEmpty()) {
            refused.incrementAndGet();
        } else {
            assertThat(response).startsWith("HTTP/1.1 200").endsWith(path);
            answered.add(path);
        }
    }
}
