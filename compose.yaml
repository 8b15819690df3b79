services:
  backlot:
    build: .
    image: backlot
    env_file: .env # DISCORD_TOKEN and, for alerts, BACKLOT_ALERT_WEBHOOK and BACKLOT_HEARTBEAT_URL
    environment:
      BACKLOT_DB: /var/lib/backlot/backlot.db # on the volume, whatever .env says
    volumes:
      - backlot:/var/lib/backlot
    restart: unless-stopped
    stop_grace_period: 1m # a backup that is under way finishes first
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # rotates, so the log cannot fill the disk

volumes:
  backlot:
    name: backlot
