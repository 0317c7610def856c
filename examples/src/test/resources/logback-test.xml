<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <!-- Spring writes hundreds of lines for each context at the default level. -->
  <root level="INFO">
    <appender-ref ref="console"/>
  </root>
</configuration>
