/* A table that is made on first use */
struct table { int entries; } *table;

THREADS(user, 2) {
	if (!READ_ONCE(table)) {
		struct table *fresh =
			kzalloc(sizeof(*fresh), GFP_KERNEL);

		WRITE_ONCE(table, fresh);
	}
}
