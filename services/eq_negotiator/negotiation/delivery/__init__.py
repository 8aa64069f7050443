"""What a gateway does through the API: taking messages, reporting on them, and bringing answers."""
