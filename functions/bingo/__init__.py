"""El Bingo del Cargador: a parody bingo of what goes wrong at public EV chargers in Spain."""
