if (misplaced) byId("from-disk").hidden = false;
