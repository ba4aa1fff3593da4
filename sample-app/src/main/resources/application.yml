spring:
  application:
    name: eventloops-sample
  main:
    banner-mode: off

server:
  address: 127.0.0.1
  port: 8080

management:
  endpoints:
    web:
      exposure:
        include: eventloops, eventloopsui, health, metrics, prometheus
  endpoint:
    health:
      show-details: always

eventloops:
  threads: 4                # the default group, which runs the publish/subscribe server
  pending-tasks:
    high-water-mark: 20000
    max: 50000
  stall:
    threshold: 500ms
  shedding:
    enabled: true
    exclude: /drills/**
  groups:
    web:                    # the page and Actuator answer while the server's loops are stalled
      threads: 1
      transport: nio
    clients:                # the clients that the drills start
      threads: 1
  integrations:
    reactor-http:
      group: web
    reactor-tcp:            # the sample has no RSocket or R2DBC client
      enabled: false
